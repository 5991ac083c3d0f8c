import { DstColorFactor, OneFactor, OneMinusDstAlphaFactor, OneMinusSrcAlphaFactor } from 'three';
import { OneMinusSrcColorFactor, ZeroFactor } from 'three';
import type { BlendingDstFactor, Camera, Scene, WebGLRenderer } from 'three';
import { ADD, MULTIPLY, NORMAL, SCREEN } from '../../geometry/surface/blend.js';
import type { QuadPass } from '../gpu/quad-pass.js';
import { FLAGS, WORDS } from '../gpu/records.js';
import type { RecordWords } from '../gpu/extension.js';
import { BLEND_SHIFT } from './piece-notes.js';

/** Up to this many quads that multiply are drawn one by one. See `drawRun`. */
const FEW = 32;

const group = { start: 0, count: 0, materialIndex: 0 };
const call = {
  renderer: null as WebGLRenderer | null,
  scene: null as Scene | null,
  camera: null as Camera | null,
};

/**
 * Draws a pass in runs of one blend mode, in its own order. It is for the moment before three draws
 * the pass, and leaves three nothing to draw.
 */
export function drawInRuns(
  renderer: WebGLRenderer,
  scene: Scene,
  camera: Camera,
  pass: QuadPass,
  { words }: RecordWords,
): void {
  const { geometry } = pass;
  const { drawRange } = geometry;
  const quads = Math.max(drawRange.count, 0) / 6;
  call.renderer = renderer;
  call.scene = scene;
  call.camera = camera;
  for (let quad = 0, first = 0, blend = NORMAL; quad <= quads; quad++) {
    const next = quad < quads ? words[pass.recordAt(quad) * WORDS + FLAGS] >>> BLEND_SHIFT : -1;
    if (next === blend) continue;
    const step = blend === MULTIPLY && quad - first <= FEW ? 1 : quad - first;
    for (; first < quad; first += step) drawRun(pass, first, step, blend);
    blend = next;
  }
  setFactors(pass, OneFactor, OneMinusSrcAlphaFactor);
  drawRange.count = -1;
  call.renderer = call.scene = call.camera = null;
}

function drawRun(pass: QuadPass, first: number, count: number, blend: number): void {
  group.start = 6 * first;
  group.count = 6 * count;
  if (blend === ADD) draw(pass, OneFactor, OneFactor);
  else if (blend === SCREEN) draw(pass, OneFactor, OneMinusSrcColorFactor);
  else if (blend === NORMAL) draw(pass, OneFactor, OneMinusSrcAlphaFactor);
  else {
    // Where there is nothing to multiply, a canvas shows the colour itself. That takes a second draw.
    draw(pass, DstColorFactor, OneMinusSrcAlphaFactor, ZeroFactor, OneFactor);
    draw(pass, OneMinusDstAlphaFactor, OneFactor);
  }
}

type Factor = BlendingDstFactor;

function draw(
  pass: QuadPass,
  over: Factor,
  under: Factor,
  overAlpha?: Factor,
  underAlpha?: Factor,
): void {
  setFactors(pass, over, under, overAlpha, underAlpha);
  const { renderer, scene, camera } = call;
  renderer?.renderBufferDirect(
    camera as Camera,
    scene as Scene,
    pass.geometry,
    pass.material,
    pass,
    group,
  );
}

function setFactors(
  { material }: QuadPass,
  over: Factor,
  under: Factor,
  overAlpha?: Factor,
  underAlpha?: Factor,
): void {
  material.blendSrc = over;
  material.blendDst = under;
  material.blendSrcAlpha = overAlpha ?? null;
  material.blendDstAlpha = underAlpha ?? null;
}
