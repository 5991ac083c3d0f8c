import { IsoEditorElement } from './element.js';

export { IsoEditorElement };
export type { Brush, Role } from './art/catalog.js';
export type { Palette } from './art/palette.js';
export type { Editor } from './editor.js';
export type { FileCommands } from './files/commands.js';
export type { Level } from './files/level.js';
export type { LevelStore, StoredLevel } from './files/store.js';
export type { Messages, Notice, Question } from './messages.js';
export type { Thing } from './things.js';
export type { Settings, Workspace } from './workspace.js';

declare global {
  interface HTMLElementTagNameMap {
    'iso-editor': IsoEditorElement;
  }
}

// A server has no registry, and a page may load the script twice.
if (globalThis.customElements && !customElements.get('iso-editor')) {
  customElements.define('iso-editor', IsoEditorElement);
}
