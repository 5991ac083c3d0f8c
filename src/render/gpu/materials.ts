import { DoubleSide, GLSL3, RawShaderMaterial } from 'three';
import type { IUniform } from 'three';
import art from '../../../shaders/art.glsl?raw';
import blend from '../../../shaders/blend.glsl?raw';
import copyFragment from '../../../shaders/copy.frag.glsl?raw';
import fogCells from '../../../shaders/light/fog-cells.glsl?raw';
import fog from '../../../shaders/light/fog.glsl?raw';
import groundSurfaceFragment from '../../../shaders/light/ground-surface.frag.glsl?raw';
import light from '../../../shaders/light/light.glsl?raw';
import pieceNormal from '../../../shaders/light/piece-normal.glsl?raw';
import pieceSurface from '../../../shaders/light/piece-surface.glsl?raw';
import receiver from '../../../shaders/light/receiver.glsl?raw';
import resolveFragment from '../../../shaders/light/resolve.frag.glsl?raw';
import shadow from '../../../shaders/light/shadow.glsl?raw';
import surface from '../../../shaders/light/surface.glsl?raw';
import materialValues from '../../../shaders/material-values.glsl?raw';
import material from '../../../shaders/material.glsl?raw';
import particleVertex from '../../../shaders/particle.vert.glsl?raw';
import picture from '../../../shaders/picture.glsl?raw';
import pictureVertex from '../../../shaders/picture.vert.glsl?raw';
import pieceFragment from '../../../shaders/piece.frag.glsl?raw';
import piece from '../../../shaders/piece.glsl?raw';
import pieceVertex from '../../../shaders/piece.vert.glsl?raw';
import polygon from '../../../shaders/polygon.glsl?raw';
import polygonVertex from '../../../shaders/polygon.vert.glsl?raw';
import prelude from '../../../shaders/prelude.glsl?raw';
import quadVertex from '../../../shaders/quad.vert.glsl?raw';
import walls from '../../../shaders/walls.glsl?raw';
import samplingVertex from '../../../shaders/sampling.vert.glsl?raw';
import { FEATURE, SHADING } from './features.js';

/** One draws pieces. The others read pictures: to copy one, to start the G-buffer, and to light it. */
export type Shader = 'piece' | 'copy' | 'groundSurface' | 'resolve';

const WITH_SURFACES = SHADING | FEATURE.G_BUFFER | FEATURE.GROUND_NOTES;

/** Puts a variant of a shader together. `materialCode` is for those with `MATERIALS`. */
export function createMaterial(
  shader: Shader,
  features: number,
  uniforms: Record<string, IUniform>,
  materialCode: string,
): RawShaderMaterial {
  const hasSurfaces = (features & WITH_SURFACES) !== 0;
  const defines = {
    ...Object.fromEntries(Object.entries(FEATURE).map(([name, bit]) => [name, !!(features & bit)])),
    SURFACES: hasSurfaces,
    SUN_SHADOWS: (features & (FEATURE.SUN_SOLIDS | FEATURE.SUN_OUTLINES)) !== 0,
  };
  const hasPolygons = (features & FEATURE.POLYGONS) !== 0;
  const hasMaterials = (features & FEATURE.MATERIALS) !== 0;
  const fogging = features & FEATURE.FOG ? [fogCells, fog] : [];
  const lighting = features & SHADING ? [receiver, shadow, light, ...fogging] : [];
  const fragment = {
    piece: [
      piece,
      art,
      ...(hasPolygons ? [polygon] : []),
      ...(features & FEATURE.WALLS ? [walls] : []),
      ...(features & FEATURE.BACKDROP ? [blend] : []),
      ...(hasSurfaces || hasMaterials ? [surface, pieceNormal] : []),
      ...(hasSurfaces ? [...lighting, pieceSurface] : []),
      ...(hasMaterials ? [materialValues, materialCode, material] : []),
      pieceFragment,
    ],
    copy: [picture, copyFragment],
    groundSurface: [picture, surface, groundSurfaceFragment],
    resolve: [picture, surface, ...lighting, resolveFragment],
  }[shader];
  const filtering = features & FEATURE.SMOOTH ? [samplingVertex] : [];
  const flying = features & FEATURE.PARTICLES ? [particleVertex] : [];
  const vertex =
    shader === 'piece'
      ? [piece, ...filtering, ...flying, ...(hasPolygons ? [polygonVertex] : []), pieceVertex]
      : [picture, pictureVertex];
  return new RawShaderMaterial({
    name: `Dimetric ${shader}`,
    glslVersion: GLSL3,
    vertexShader: ['#define PASSED out', prelude, quadVertex, ...vertex].join('\n'),
    fragmentShader: ['#define PASSED in', prelude, ...fragment].join('\n'),
    defines,
    uniforms,
    side: DoubleSide,
    toneMapped: false,
  });
}
