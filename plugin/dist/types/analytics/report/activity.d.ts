/** One local day, with what observe mode held back. The records with no time are the day "". */
export interface Activity {
    day: string;
    records: number;
    calls: number;
    judged: number;
    notes: number;
    trips: number;
    /** The times that a check other than the gate stepped in. */
    others: number;
}
