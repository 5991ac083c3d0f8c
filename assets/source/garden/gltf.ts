import { Document, NodeIO, type Node } from '@gltf-transform/core';
import { Color, SRGBColorSpace } from 'three';
import { SHADOW } from '../paint/palette.js';
import { around, type Model, type Shape } from './shape.js';

const STRIDE_SECONDS = 2 / 3;
const KEYS = 8;

/** The model as a `.glb` file, with vertex colours. */
export function toGlb({ shape, limbs = [], shadow }: Model): Promise<Uint8Array> {
  const document = new Document();
  const [scene, buffer] = [document.createScene(), document.createBuffer()];
  const floats = (type: 'SCALAR' | 'VEC3' | 'VEC4', values: number[]) =>
    document.createAccessor('', buffer).setType(type).setArray(Float32Array.from(values));
  const paint = document.createMaterial().setMetallicFactor(0);
  const nodeOf = (
    { positions, colors }: Pick<Shape, 'positions' | 'colors'>,
    material = paint,
  ): Node => {
    const faces = document
      .createPrimitive()
      .setMaterial(material)
      .setAttribute('POSITION', floats('VEC3', positions));
    faces.setAttribute(
      'COLOR_0',
      floats(colors.length > positions.length ? 'VEC4' : 'VEC3', colors),
    );
    const node = document.createNode().setMesh(document.createMesh().addPrimitive(faces));
    scene.addChild(node);
    return node;
  };

  nodeOf(shape);
  if (shadow) nodeOf(shadowOf(shadow), document.createMaterial().setAlphaMode('BLEND'));
  if (limbs.length > 0) {
    const walk = document.createAnimation('walk');
    const times = Array.from({ length: KEYS + 1 }, (_, key) => (STRIDE_SECONDS * key) / KEYS);
    for (const { shape: limb, pivot, swing } of limbs) {
      const halves = times.map(
        (time) => (swing / 2) * Math.sin((2 * Math.PI * time) / STRIDE_SECONDS),
      );
      const turns = halves.flatMap((half) => [Math.sin(half), 0, 0, Math.cos(half)]);
      const sampler = document
        .createAnimationSampler()
        .setInput(floats('SCALAR', times))
        .setOutput(floats('VEC4', turns));
      const channel = document
        .createAnimationChannel()
        .setSampler(sampler)
        .setTargetPath('rotation');
      walk
        .addSampler(sampler)
        .addChannel(channel.setTargetNode(nodeOf(limb).setTranslation([...pivot])));
    }
  }
  return new NodeIO().writeBinary(document);
}

/** A fan on the ground that fades toward its rim. It clears the paving by more than a texel's depth. */
function shadowOf(radius: number): Pick<Shape, 'positions' | 'colors'> {
  const rim = around(20, (cos, sin) => [radius * cos, 0.03, radius * sin]);
  const rgb = new Color()
    .setRGB(SHADOW[0] / 255, SHADOW[1] / 255, SHADOW[2] / 255, SRGBColorSpace)
    .toArray();
  return {
    positions: rim.flatMap((point, i) => [0, 0.03, 0, ...point, ...rim.at(i - 1)!]),
    colors: rim.flatMap(() => [0.45, 0.1, 0.1].flatMap((alpha) => [...rgb, alpha])),
  };
}
