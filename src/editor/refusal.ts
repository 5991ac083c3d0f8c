/** Why something cannot be done, in words for the user. What the action has changed so far is taken back. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}
