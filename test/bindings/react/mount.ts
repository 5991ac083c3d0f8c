import { act, createElement, type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { onTestFinished } from 'vitest';

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });

/** A 160 × 120 box at the page's top left, which goes when the test ends. */
export function createBox(): HTMLElement {
  const box = document.body.appendChild(document.createElement('div'));
  box.style.cssText = 'position:fixed;left:0;top:0;width:160px;height:120px';
  onTestFinished(() => box.remove());
  return box;
}

/** Gives a function that renders in strict mode, and waits for the effects. */
export function mount(box = createBox()): (node: ReactNode) => Promise<void> {
  const root = createRoot(box);
  onTestFinished(() => act(async () => root.unmount()));
  return (node) => act(async () => root.render(createElement(StrictMode, null, node)));
}
