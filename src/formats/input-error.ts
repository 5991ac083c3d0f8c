/** Where in the input a fault lies. @inline */
export interface InputPlace {
  /** The file, as the caller named it. */
  file?: string;
  /** A field path such as `entities[2].size`, a layer, or a line and column. */
  place?: string;
}

/** A file or value that cannot be used. The message names the file, the place and the cause. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
  readonly file: string | undefined;
  readonly place: string | undefined;
  /** The cause alone, without the file and the place. */
  readonly reason: string;

  constructor(reason: string, { file, place }: InputPlace = {}, options?: ErrorOptions) {
    super([file, place, reason].filter(Boolean).join(': '), options);
    this.file = file;
    this.place = place;
    this.reason = reason;
  }
}

/** Gives `error` the file and the place that it lacks. */
export function locate(error: unknown, { file, place }: InputPlace): InputError {
  if (!(error instanceof InputError)) {
    const reason = error instanceof Error ? error.message : String(error);
    return new InputError(reason, { file, place }, { cause: error });
  }
  if (error.file !== undefined) return error;
  return new InputError(error.reason, { file, place: error.place ?? place }, { cause: error });
}
