import { generatedLog, peakMegabytes, runReport } from "./large-logs.ts";
import { race, showFigure } from "./measure.ts";

const [one, ten] = [await generatedLog(1_000_000), await generatedLog(10_000_000)];
const times = await race({ one: () => runReport([one]), ten: () => runReport([ten]) }, 3);
console.log(`one million: ${times.one.toFixed(0)} ms, ten million: ${times.ten.toFixed(0)} ms`);
showFigure("report on ten million records", times.ten / times.one, 12, "x one million");
showFigure("its peak memory", peakMegabytes([ten]), 2000, "MB");
