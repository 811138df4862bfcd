export const VERIFICATION_KINDS = ["test", "typecheck", "build", "lint"] as const;
export type VerificationKind = (typeof VERIFICATION_KINDS)[number];
