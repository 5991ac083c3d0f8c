/** Some art as files, by their paths from the level's folder. */
export interface Pack {
  files: Map<string, Uint8Array>;
  /** Those that the scene is to name. */
  atlases: string[];
}

/**
 * Gives files a folder in `art/` that is named after their content. So no import ever writes over
 * another, and levels that lie side by side share what they have in common.
 */
export function packOf(name: string, files: Map<string, Uint8Array>, atlases: string[]): Pack {
  // FNV-1a.
  let hash = 0x811c9dc5;
  for (const bytes of files.values()) {
    for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  }
  const folder = `art/${plainName(name)}-${(hash >>> 0).toString(16).padStart(8, '0')}/`;
  return {
    files: new Map([...files].map(([path, bytes]) => [folder + path, bytes])),
    atlases: atlases.map((path) => folder + path),
  };
}

/** A name that any file system and any server takes as it is. */
export function plainName(name: string): string {
  const letters = name.normalize('NFD').replace(/\p{M}/gu, '');
  const words = letters.match(/[a-z\d]+/gi) ?? ['art'];
  return words.slice(0, 5).join('-');
}
