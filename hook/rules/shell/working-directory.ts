import { directoryAfter, type SimpleCommand, UNKNOWN } from "./script.ts";

/** Follows where the shell is as a script runs, given that a `cd` may fail or be skipped. */
export class WorkingDirectory {
  /** Where the shell is if an earlier `cd` did not take effect. */
  otherwiseIn: string | undefined;
  /** Where the shell most likely is, while that is not certain. */
  #guessed = UNKNOWN;

  constructor(public path: string) {}

  follow(command: SimpleCommand): void {
    this.path = directoryAfter(command);
    this.mayHaveStayed(command.directory);
  }

  /** Gives the command as it most likely runs, with these guesses at its words. */
  followGuess(command: SimpleCommand, words: string[]): SimpleCommand {
    const directory = command.directory.includes(UNKNOWN) ? this.#guessed : command.directory;
    const guess = { ...command, words, directory, guessed: true };
    this.#guessed = directoryAfter(guess);
    return guess;
  }

  mayHaveStayed(path: string): void {
    if (path !== this.path) this.otherwiseIn = this.otherwiseIn === undefined ? path : UNKNOWN;
  }

  /** A subshell starts where its parent is, and moves by itself. */
  copy(): WorkingDirectory {
    const copy = new WorkingDirectory(this.path);
    copy.otherwiseIn = this.otherwiseIn;
    copy.#guessed = this.#guessed;
    return copy;
  }
}
