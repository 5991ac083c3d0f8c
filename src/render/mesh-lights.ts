import { AmbientLight, Color, DirectionalLight, Group, PointLight, SRGBColorSpace } from 'three';
import type { Light } from '../scene/light/light.js';
import type { Glow } from '../scene/light/lighting.js';
import { DEFAULT_PITCH } from '../math/projection.js';
import type { Scene } from '../scene/scene.js';
import { Brightness } from '../lighting/glow.js';

/** three divides a diffuse colour by π. */
const FULL = Math.PI;
/** The share of a light's radius at which a mesh is exactly as bright as the art. */
const MATCHED_AT = 0.4;
/** three's falloff is (1 − (d / radius)⁴)² / d^decay. This decay follows ours most closely. */
const DECAY = 1.5;

const WHITE = { color: '#ffffff', intensity: 1 };
const brightness = new Brightness();
const [base, lit] = [new Color(), new Color()];

/**
 * three.js lights that follow a scene's, so that a host's meshes match its art. Add it to the
 * three.js scene. They cast no shadows, and three's cost grows with every light.
 */
export class MeshLights extends Group {
  readonly ambient = new AmbientLight();
  readonly sun = new DirectionalLight();
  private readonly scene: Scene;
  private readonly pitch: number;
  private readonly points = new Map<Light, PointLight>();
  private readonly around = new Brightness();
  private revision = -1;

  /** `camera` is needed only if it has a `pitch` of its own. */
  constructor(scene: Scene, camera: { pitch: number } = { pitch: DEFAULT_PITCH }) {
    super();
    this.scene = scene;
    this.pitch = camera.pitch;
    this.add(this.ambient, this.sun, this.sun.target);
    this.follow();
  }

  /** three calls this before it draws. */
  override updateMatrixWorld(force?: boolean): void {
    if (this.revision !== this.scene.changes.revision) this.follow();
    super.updateMatrixWorld(force);
  }

  override clone(): this {
    return new MeshLights(this.scene, { pitch: this.pitch }) as this;
  }

  private follow(): void {
    const { lighting, lights, projection, changes } = this.scene;
    const sun = lighting?.sun;
    this.revision = changes.revision;
    const { red, green, blue } = this.around.take({
      ...WHITE,
      color: lighting?.ambient ?? WHITE.color,
    });
    this.ambient.color.copy(base.setRGB(red, green, blue, SRGBColorSpace));
    this.ambient.intensity = FULL;
    this.sun.intensity = sun ? FULL : 0;
    if (sun) {
      const [x, y, z] = sun.toward;
      this.sun.position.set(x, z, y);
      this.match(this.sun.color, sun, 1);
    }

    for (const [light, point] of this.points) {
      if (lights.get(light.id) === light) continue;
      point.removeFromParent().dispose();
      this.points.delete(light);
    }
    for (const light of lights.values()) {
      let point = this.points.get(light);
      if (point === undefined) this.add((point = new PointLight(0, 0, 0, DECAY)));
      this.points.set(light, point);
      point.name = light.id;
      point.distance = light.radius;
      projection.toWorld(light, point.position, this.pitch);
      this.match(point.color, light, (1 - MATCHED_AT) ** 2);
      const falloff = (1 - MATCHED_AT ** 4) ** 2 / (MATCHED_AT * light.radius) ** DECAY;
      // A light that is out stays in the list, or three would compile its shaders again.
      point.intensity = light.shown ? FULL / falloff : 0;
    }
  }

  /** We add sRGB values and three adds linear ones, so a light is what it adds to the ambient. */
  private match(target: Color, glow: Glow, share: number): void {
    const { around } = this;
    const { red, green, blue } = brightness.take(glow);
    lit.setRGB(
      around.red + share * red,
      around.green + share * green,
      around.blue + share * blue,
      SRGBColorSpace,
    );
    target.copy(lit).sub(base);
  }
}
