/** Asks for the whole number n, from 0 to max, for which the SHA-256 of prefix + n is hash. */
type Challenge = { prefix: string; hash: string; max: number };

/** What the answer to a view or a reaction says about counting it. */
interface Outcome {
  counted: boolean;
  reason?: string;
  challenge?: Challenge;
}

/** Sends one view or reaction, with a proof if it is given one. On a failure it rejects, or gives undefined. */
type Send<Answer> = (proof?: string) => Promise<Answer>;
