import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from './input-error.js';

/** Elements cost far more memory than their text. */
const MAX_ELEMENTS = 2 ** 21;

/** What `convert` makes of a file's root element. `advice` is for a file with too many elements. */
export function readXml<T>(
  text: string,
  file: string,
  advice: string,
  convert: (root: XmlElement) => T,
): T {
  if (countTags(text) > MAX_ELEMENTS) {
    throw new InputError(`more than ${MAX_ELEMENTS} XML elements; ${advice}`, { file });
  }
  try {
    return convert(parseXml(text).root!);
  } catch (cause) {
    if (cause instanceof RangeError) {
      throw new InputError('elements nest more than 100 deep', { file }, { cause });
    }
    if (!(cause instanceof XmlError)) throw cause;
    const reason = `not valid XML: ${cause.message.split(' (line ')[0]}`;
    const place = `line ${cause.line}, column ${cause.column}`;
    throw new InputError(reason, { file, place }, { cause });
  }
}

export function elements(parent: XmlElement): XmlElement[] {
  return parent.children.filter((child) => child instanceof XmlElement);
}

function countTags(text: string): number {
  let count = 0;
  for (let at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1)) {
    if (text[at + 1] !== '/') count++;
  }
  return count;
}
