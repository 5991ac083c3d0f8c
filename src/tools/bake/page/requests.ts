// What passes between Node and the page that draws models.

/** Another model, which goes with a bone. */
export interface Attachment {
  name: string;
  file: string;
  bone: string;
  /** Along the bone's axes, in the model's units. */
  offset: [number, number, number];
  /** About those axes, in turn. */
  degrees: [number, number, number];
}

/** What is drawn of a model, and as which art. Nodes and materials are given as patterns of names. */
export interface Choices {
  only: string[];
  skip: string[];
  layers: { name: string; nodes: string[] }[];
  attachments: Attachment[];
  /** Colours are 0xRRGGBB. */
  masks: { name: string; materials: string[]; colors: number[] }[];
}

export const MAX_MASK_COLORS = 16;

export interface Setup extends Choices {
  tileWidth: number;
  tileHeight: number;
  /** Cells to one unit of the model. */
  scale: number;
  unlit: boolean;
  antialias: boolean;
}

export interface Clip {
  name: string;
  seconds: number;
}

export interface OpenedModel {
  clips: Clip[];
  /** The figure, as `null`, and then the names of its layers. */
  parts: (string | null)[];
  /** Its extent at rest along true space's x and y, and its height above the feet. */
  size: [number, number, number];
  /** The middle of that extent along x and y. */
  middle: [number, number];
  isSkinned: boolean;
  warnings: string[];
}

export interface Pose {
  turn: number;
  /** An index into the model's clips, or `null` for the model at rest. */
  clip: number | null;
  time: number;
}

export interface Subject {
  /** An index into the model's parts. */
  part: number;
  /** An index into the masks, to draw that in place of the colours. */
  mask: number | null;
}

export interface DrawnPose {
  width: number;
  height: number;
  anchor: [x: number, y: number];
  /** What the ends of the depth map stand for; `null` if no pixel is covered. */
  range: [number, number] | null;
  /** The RGBA of the colour, the depth map and the normal map, end to end. */
  deflated: string;
}

/** A fault of the model, which is an answer and no failure of the browser. */
export interface Refusal {
  refusal: string;
  place?: string;
  /** Given if the fault is an attached model's. */
  file?: string;
}

/** The longest side of a frame. */
export const MAX_FRAME_SIDE = 4096;

/** Never a bare number, which three's loader would confuse with the buffer view of another image. */
export function uriOfPart(index: number): string {
  return `part-${index}`;
}
