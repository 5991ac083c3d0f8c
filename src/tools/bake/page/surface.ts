import {
  CustomBlending,
  type Material,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhysicalMaterial,
  type MeshStandardMaterial,
  NoBlending,
  OneFactor,
  Vector3,
} from 'three';
import ending from '../../../../shaders/bake.frag.glsl?raw';

/** The colour takes two passes, so that the solid texels of a blended material hide one another. */
export const PASSES = { SOLID: 0, TRANSLUCENT: 1, SHAPE: 2 } as const;

const AMBIENT = 0.5;
/** In true space, with y up. A cube's faces get the shades of a plain box's: 5/8, 1 and 13/16. */
export const LIGHT: Vector3 = new Vector3(5 / 8, 1, 13 / 16).subScalar(AMBIENT);

/** What clear glass keeps of its colour, so that it can still be seen. */
const GLASS_OPACITY = 0.3;

const COPIED = [
  'color',
  'map',
  'vertexColors',
  'opacity',
  'transparent',
  'alphaTest',
  'side',
  'flatShading',
  'normalMap',
  'normalScale',
  'aoMap',
  'aoMapIntensity',
  'emissive',
  'emissiveMap',
  'emissiveIntensity',
] as const;

/** The uniforms that all of a model's surfaces share. Both vectors are in view space. */
export interface SharedUniforms {
  pass: { value: number };
  light: { value: Vector3 };
  /** Gives a point's x + y. */
  nearness: { value: Vector3 };
}

const DECLARATIONS = `
uniform int pass;
uniform bool isBlended, isLit;
uniform vec3 light, nearness;
`;

/** A glTF material as the three passes draw it. three still does its textures, skins and morphs. */
export function createSurface(source: Material, shared: SharedUniforms, unlit: boolean): Material {
  const surface = new MeshLambertMaterial({ blendSrc: OneFactor });
  for (const key of COPIED) {
    if (key in source) Object.assign(surface, { [key]: (source as MeshStandardMaterial)[key] });
  }
  if (source instanceof MeshPhysicalMaterial && source.transmission > 0) {
    surface.opacity =
      (source.transparent ? source.opacity : 1) * (1 - source.transmission * (1 - GLASS_OPACITY));
    surface.transparent = true;
  }
  surface.defines = { ...PASSES, AMBIENT };
  surface.onBeforeCompile = (shader) => {
    const isLit = !unlit && !(source instanceof MeshBasicMaterial);
    Object.assign(shader.uniforms, shared, {
      isLit: { value: isLit },
      isBlended: { value: surface.transparent },
    });
    shader.fragmentShader =
      DECLARATIONS + shader.fragmentShader.replace(/\}\s*$/, `\n${ending}\n}`);
  };
  return surface;
}

export function prepareForPass(surface: Material, pass: number): void {
  const isBlending = pass === PASSES.TRANSLUCENT;
  surface.visible = surface.transparent || !isBlending;
  surface.blending = isBlending ? CustomBlending : NoBlending;
  surface.depthWrite = !isBlending;
}
