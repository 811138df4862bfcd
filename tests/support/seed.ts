import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.JEV_TEST_SEED ?? 1) });
