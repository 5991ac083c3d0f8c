import { CapsuleGeometry, Group, Mesh, MeshStandardMaterial, SphereGeometry } from 'three';

/** A figure about one world unit tall, with its feet at the origin and its eye toward +Z. */
export function makeRobot(): Group {
  const shell = new MeshStandardMaterial({ color: '#ff3fb4', roughness: 0.35 });
  const body = new Mesh(new CapsuleGeometry(0.22, 0.3, 8, 24), shell);
  const head = new Mesh(new SphereGeometry(0.19), shell);
  const eye = new Mesh(new SphereGeometry(0.08), new MeshStandardMaterial({ emissive: '#bfffff' }));
  body.position.y = 0.38;
  head.position.y = 0.88;
  eye.position.set(0, 0.9, 0.15);
  return new Group().add(body, head, eye);
}
