import { expect, test } from 'vitest';
import { inReact, showElement } from './program/element.js';
import { embedInThree, showView } from './program/view.js';
import { record } from './record.js';
import released from './saved/seen-in-browser.json';

const saved = '/test/released/saved';

test('the program sees what it saw in the release', async () => {
  const seen = await record({
    embedInThree,
    showView: () => showView(saved),
    showElement: () => showElement(saved),
    inReact: () => inReact.type,
  });
  expect(seen).toMatchObject(released);
});
