import { cottage, farmhouse, lighthouse } from './models/houses.js';
import { innPieces } from './models/inn.js';
import { turnedModel, type Model } from './models/model.js';
import { broadleaf, bush, pine, wheat } from './models/plants.js';
import * as props from './models/props.js';
import * as structures from './models/structures.js';
import { AMBER, BLOSSOM, LEAF, PLASTER, RED, SLATE } from './paint/palette.js';

/** Every prop and building, by frame name. `-x` and `-y` give the axis that a thing runs along. */
export const MODELS: Record<string, Model> = {
  oak: broadleaf(LEAF, 1),
  elm: broadleaf(LEAF, 6),
  maple: broadleaf(AMBER, 2),
  cherry: broadleaf(BLOSSOM, 3),
  apple: broadleaf(LEAF, 4, RED),
  pine: pine(84, 1),
  fir: pine(62, 2),
  bush: bush(1),
  roses: bush(3, BLOSSOM),
  elder: bush(5, PLASTER),
  wheat: wheat(),

  cottage: cottage('tiles'),
  'thatched-cottage': cottage('thatch'),
  farmhouse: farmhouse(),
  lighthouse: lighthouse(),
  ...Object.fromEntries(Object.entries(innPieces()).map(([name, model]) => [`inn-${name}`, model])),

  'bridge-arch': structures.bridgeArch(),
  'bridge-pier': structures.bridgePier(),
  'bridge-rail': structures.railing(7),
  'fence-x': structures.railing(3),
  'fence-y': turnedModel(structures.railing(2)),
  'long-wall': structures.longWall(7),
  'stone-stairs': structures.stairs(4, 'stone'),
  'wooden-stairs': turnedModel(structures.stairs(3, 'wood')),
  'ramp-y': structures.ramp(),
  'ramp-x': turnedModel(structures.ramp()),
  lift: structures.liftPlatform(),
  'lift-mast': structures.liftMast(),
  jetty: structures.jetty(3),

  crate: props.crate(24, 16),
  'big-crate': props.crate(64, 32),
  barrel: props.barrel(),
  well: props.well(),
  'red-stall': props.stall(RED),
  'blue-stall': turnedModel(props.stall(SLATE)),
  lamp: props.lamp(),
  boulder: props.boulder(16, 1),
  rock: props.boulder(12, 5),
  haystack: props.haystack(),
  boat: props.boat(),
  table: props.table(),
  bed: props.bed(),
};
