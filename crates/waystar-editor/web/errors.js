// Why the engine gave no answer.

/** The engine understood the request, and says why it has no answer. */
export class Refusal extends Error {}

/** The engine cannot be reached. The message says what to do. */
export class Silence extends Error {}
