import type { Workspace } from '../workspace.js';
import { buildTool } from './build/index.js';
import { checkTool } from './check.js';
import { landTool } from './land.js';
import { lightTool } from './light.js';
import { marksTool } from './marks.js';
import { paintTool } from './paint.js';
import { placeTool } from './place.js';
import { selectTool } from './select.js';
import { shapeTool } from './shape.js';
import type { Tool } from './tool.js';

const panTool = (): Tool => ({
  id: 'pan',
  key: 'H',
  modes: [
    { id: 'pan', hint: 'Drag to move the view. With any tool, hold Space or use two fingers.' },
  ],
});

export const createTools = (work: Workspace): Tool[] =>
  [
    selectTool,
    panTool,
    landTool,
    paintTool,
    placeTool,
    buildTool,
    lightTool,
    marksTool,
    shapeTool,
    checkTool,
  ].map((create) => create(work));
