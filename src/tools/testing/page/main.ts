import { calls, type Calls } from './calls.js';
import { checkContext, getStage } from './stage.js';

async function answer(name: keyof Calls, request: never): Promise<unknown> {
  const result = await calls[name](getStage(), request);
  checkContext();
  return result;
}

Object.assign(globalThis, { answer });
