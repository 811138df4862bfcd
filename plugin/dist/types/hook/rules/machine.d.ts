/** Every fact about the computer that a verdict depends on. A cassette records them, to replay anywhere. */
export interface Machine {
    cwd: string;
    home: string;
    projectRoot: string;
    dataDirectory: string;
    configDirectory: string;
    /** The policy file in force, which the agent may not alter. */
    policyFile?: string;
    platform: NodeJS.Platform;
    /** Where an absolute path really leads. The path need not exist. */
    resolveLinks(path: string): string;
    /** The added directories and other worktrees that are `wanted`. Ask through project.ts, which refuses some. */
    otherRoots?(wanted: (root: string) => boolean): string[];
}
export declare function liveMachine(cwd: string, env: NodeJS.ProcessEnv, policyFile?: string, addedDirectories?: () => readonly string[]): Machine;
/** The repository of a worktree that Claude Code made, as for `claude -w`. Any other folder is its own. */
export declare const repositoryOf: (folder: string) => string;
/** As the log names a project. */
export declare function projectName({ projectRoot }: Pick<Machine, "projectRoot">): string | undefined;
