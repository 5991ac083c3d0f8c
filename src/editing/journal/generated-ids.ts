import { show } from '../../math/checks.js';
import type { Json } from '../../formats/scene-file/saved-form.js';
import type { Section } from '../../formats/scene-file/section.js';
import { isSame } from './same.js';

/** Such an id only counts what came before it, so in another scene it may be another thing's. */
const GENERATED = /^(entity|light)-\d+$/;

/** The key `was`: where each of these things stood, if its id is a generated one. */
export function oldPlacesOf(forms: Json[]): Json {
  const generated = forms.filter(({ id }) => GENERATED.test(id as string));
  return Object.fromEntries(generated.map(({ id, position }) => [id, position]));
}

export function checkOldPlaces(
  section: Section,
  find: (id: string) => { position: readonly number[] } | undefined,
): void {
  for (const [id, place] of Object.entries(section.child('was').values)) {
    const position = find(id)?.position;
    if (position === undefined || isSame(position, place)) continue;
    throw section.error(
      `was[${show(id)}]`,
      `the scene has this generated id at (${position.join(', ')}), so it may be another thing's`,
    );
  }
}
