import {
  CustomBlending,
  type Material,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhysicalMaterial,
  type MeshStandardMaterial,
  NoBlending,
  OneFactor,
  type Texture,
  Vector3,
} from 'three';
import ending from '../../../../shaders/bake.frag.glsl?raw';
import { fitsAny } from '../patterns.js';
import { type Choices, MAX_MASK_COLORS } from './requests.js';

/** `PEEL` finds each pixel's next translucent surface, and `TRANSLUCENT` blends it over the solids. */
export const PASSES = { SOLID: 0, PEEL: 1, TRANSLUCENT: 2, SHAPE: 3 } as const;

/** Surfaces are peeled by their closeness, a whole number from 1 up to half of this. */
export const ALL_PEELED: number = 2 ** 21;

/** What a surface gives: its colours, or in a mask, white all over or only on the mask's colours. */
const ROLES = { PAINTED: 0, IN_MASK: 1, BY_COLOR: 2 } as const;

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
  /** The closeness of the last surface that was peeled at each pixel. */
  peeled: { value: Texture | null };
  /** In sRGB. */
  maskColors: { value: Float32Array };
  maskColorCount: { value: number };
  light: { value: Vector3 };
  /** Gives a point's x + y. */
  nearness: { value: Vector3 };
}

const DECLARATIONS = `
uniform int pass, role, maskColorCount;
uniform vec3 maskColors[${MAX_MASK_COLORS}];
uniform bool isBlended, isLit;
uniform float transmission, metalness;
uniform sampler2D peeled;
uniform vec3 light, nearness;
`;

/** A glTF material as the passes draw it. three still does its textures, skins and morphs. */
export function createSurface(source: Material, shared: SharedUniforms, unlit: boolean): Material {
  const surface = new MeshLambertMaterial({ blendSrc: OneFactor, forceSinglePass: true });
  for (const key of COPIED) {
    if (key in source) Object.assign(surface, { [key]: (source as MeshStandardMaterial)[key] });
  }
  if (surface.alphaTest > 0 && surface.map) surface.map = withoutMipmaps(surface.map);
  const glass = source instanceof MeshPhysicalMaterial && source.transmission > 0 ? source : null;
  if (glass) {
    surface.transparent = true;
    // Lambert's shader has no place for these two maps, so they borrow places that glTF leaves empty.
    surface.specularMap = glass.transmissionMap;
    surface.alphaMap = glass.metalnessMap;
  }
  surface.defines = { ...PASSES, ...ROLES, AMBIENT, GLASS_OPACITY, ALL_PEELED };
  surface.userData.role = { value: ROLES.PAINTED };
  surface.onBeforeCompile = (shader) => {
    const isLit = !unlit && !(source instanceof MeshBasicMaterial);
    Object.assign(shader.uniforms, shared, {
      role: surface.userData.role,
      isLit: { value: isLit },
      isBlended: { value: source.transparent },
      transmission: { value: glass?.transmission ?? 0 },
      metalness: { value: glass?.metalness ?? 0 },
    });
    const lambert = shader.fragmentShader.replace('#include <alphamap_fragment>', '');
    shader.fragmentShader = DECLARATIONS + lambert.replace(/\}\s*$/, `\n${ending}\n}`);
  };
  return surface;
}

/** A mipmap averages thin bars with their gaps, and a cutoff then keeps all of both or nothing. */
function withoutMipmaps(texture: Texture): Texture {
  return Object.assign(texture.clone(), { generateMipmaps: false, minFilter: texture.magFilter });
}

/** `surfaces` are by their glTF materials. With no mask, they show their colours again. */
export function prepareForMask(
  surfaces: Map<Material, Material>,
  { maskColors, maskColorCount }: SharedUniforms,
  mask: Choices['masks'][number] | null,
): void {
  const { colors = [], materials = [] } = mask ?? {};
  maskColorCount.value = colors.length;
  maskColors.value.set(
    colors.flatMap((rgb) => [16, 8, 0].map((shift) => ((rgb >> shift) & 255) / 255)),
  );
  for (const [{ name }, { userData }] of surfaces) {
    const role = fitsAny(materials, name) ? ROLES.IN_MASK : ROLES.BY_COLOR;
    userData.role.value = mask ? role : ROLES.PAINTED;
  }
}

export function prepareForPass(surface: Material, pass: number): void {
  const isBlending = pass === PASSES.TRANSLUCENT;
  surface.visible = surface.transparent || pass === PASSES.SOLID || pass === PASSES.SHAPE;
  surface.blending = isBlending ? CustomBlending : NoBlending;
  surface.depthWrite = !isBlending;
}
