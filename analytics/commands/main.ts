#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { ignoreRepositoryEnv } from "../../hook/options/repository-env.ts";
import { withLibraries } from "../install/install-libraries.ts";
import { run } from "./program.ts";

ignoreRepositoryEnv(process.env);
await withLibraries(fileURLToPath(new URL("..", import.meta.url)), () => run(process.argv));
