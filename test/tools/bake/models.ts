// Small glTF models, made of boxes so that arithmetic can say what they look like.
import {
  Document,
  NodeIO,
  type Material,
  type Node,
  type Primitive,
  type TypedArray,
} from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
} from '@gltf-transform/extensions';
import { encodePng } from 'dimetric/testing';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { BoxGeometry } from 'three';

/** Its least and greatest corners, in the model's X, Y and Z. */
export type Block = [x0: number, y0: number, z0: number, x1: number, y1: number, z1: number];

export const CUBE: Block = [-0.5, 0, -0.5, 0.5, 1, 0.5];
/** Two posts of unlike depth under a lintel, so that no two turns look the same. */
export const ARCH: Block[] = [
  [-1, 0, -0.25, -0.5, 1, 0.25],
  [0.5, 0, -0.25, 1, 1, 0.75],
  [-1, 1, -0.25, 1, 1.25, 0.25],
];

export class Model {
  readonly document = new Document();
  readonly scene = this.document.createScene();
  private readonly buffer = this.document.createBuffer();

  accessor(type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4', array: TypedArray) {
    return this.document.createAccessor('', this.buffer).setType(type).setArray(array);
  }

  /** `rgba` is linear, as glTF has it. */
  material(rgba: [number, number, number, number]): Material {
    return this.document
      .createMaterial()
      .setBaseColorFactor(rgba)
      .setAlphaMode(rgba[3] < 1 ? 'BLEND' : 'OPAQUE');
  }

  /** A material whose texture is one row of sRGB texels. */
  textured(texels: number[][], uri = 'paint.png'): Material {
    const png = encodePng({
      width: texels.length,
      height: 1,
      data: Uint8Array.from(texels.flat()),
    });
    const texture = this.document
      .createTexture()
      .setImage(png)
      .setMimeType('image/png')
      .setURI(uri);
    const material = this.material([1, 1, 1, 1]).setBaseColorTexture(texture);
    material.getBaseColorTextureInfo()!.setMagFilter(9728).setMinFilter(9728);
    return material;
  }

  add([x0, y0, z0, x1, y1, z1]: Block, material: Material): { node: Node; primitive: Primitive } {
    const box = new BoxGeometry(x1 - x0, y1 - y0, z1 - z0).translate(
      (x0 + x1) / 2,
      (y0 + y1) / 2,
      (z0 + z1) / 2,
    );
    const floats = (name: string) => Float32Array.from(box.getAttribute(name).array);
    const primitive = this.document
      .createPrimitive()
      .setIndices(this.accessor('SCALAR', Uint16Array.from(box.index!.array)))
      .setAttribute('POSITION', this.accessor('VEC3', floats('position')))
      .setAttribute('NORMAL', this.accessor('VEC3', floats('normal')))
      .setAttribute('TEXCOORD_0', this.accessor('VEC2', floats('uv')))
      .setMaterial(material);
    const node = this.document
      .createNode()
      .setMesh(this.document.createMesh().addPrimitive(primitive));
    this.scene.addChild(node);
    return { node, primitive };
  }

  /** A clip that carries a node from the origin to `to`. */
  slide(name: string, node: Node, to: number[], seconds: number): void {
    const sampler = this.document
      .createAnimationSampler()
      .setInput(this.accessor('SCALAR', Float32Array.of(0, seconds)))
      .setOutput(this.accessor('VEC3', Float32Array.of(0, 0, 0, ...to)));
    const channel = this.document
      .createAnimationChannel()
      .setSampler(sampler)
      .setTargetNode(node)
      .setTargetPath('translation');
    this.document.createAnimation(name).addSampler(sampler).addChannel(channel);
  }

  async glb(compression?: 'draco' | 'meshopt'): Promise<Uint8Array> {
    const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
    if (compression === 'draco') {
      io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
      this.document.createExtension(KHRDracoMeshCompression).setRequired(true);
    } else if (compression === 'meshopt') {
      await MeshoptEncoder.ready;
      io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
      this.document.createExtension(EXTMeshoptCompression).setRequired(true);
    }
    return io.writeBinary(this.document);
  }

  /** Its JSON, and its other files by their `uri`. */
  gltf() {
    return new NodeIO().writeJSON(this.document, { basename: 'model' });
  }
}

export function modelOf(
  blocks: Block[],
  rgba: [number, number, number, number] = [1, 0, 0, 1],
): Model {
  const model = new Model();
  const material = model.material(rgba);
  for (const block of blocks) model.add(block, material);
  return model;
}

/** A cube whose every vertex follows one bone, which the clip "lift" raises by 1 in half a second. */
export function skinnedCube(): Model {
  const model = new Model();
  const { node, primitive } = model.add(CUBE, model.material([1, 0, 0, 1]));
  const bone = model.document.createNode('bone');
  model.scene.addChild(bone);
  primitive.setAttribute('JOINTS_0', model.accessor('VEC4', new Uint8Array(4 * 24)));
  primitive.setAttribute(
    'WEIGHTS_0',
    model.accessor(
      'VEC4',
      Float32Array.from({ length: 4 * 24 }, (_, i) => (i % 4 ? 0 : 1)),
    ),
  );
  node.setSkin(model.document.createSkin().addJoint(bone));
  model.slide('lift', bone, [0, 1, 0], 0.5);
  return model;
}
