// `npm run schema`
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { sceneSchema } from './schema.js';

const filepath = join(import.meta.dirname, '../../../docs/scene.schema.json');
const style = await resolveConfig(filepath);
writeFileSync(filepath, await format(JSON.stringify(sceneSchema()), { ...style, filepath }));
