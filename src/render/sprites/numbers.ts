/** In place of a slot's sprite: its entity is out of view, or else it is drawn as pieces. */
export const UNSEEN = -1;
export const IN_PIECES = -2;
