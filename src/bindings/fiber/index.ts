'use client';

export {
  IsoStage,
  type IsoStageEvent,
  type IsoStageHandlers,
  type IsoStageProps,
} from './iso-stage.js';
