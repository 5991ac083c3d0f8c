// `dimetric/art`: what the commands `import`, `bake` and `pack` do, for a page that has the files.
export type { AtlasAnimation, DepthRange } from '../../formats/atlas/atlas.js';
export type { Sprite } from '../../formats/atlas/pack.js';
export { atlasFiles } from './atlas-files.js';
export type { AtlasSource } from './atlas-files.js';
export { bakeModels } from './bake-models.js';
export { importPictures, refitAtlas } from './import-pictures.js';
export type { ImportOptions } from './import-pictures.js';
