import { afterAll, expect } from 'vitest';
import { closeBrowser } from '../../src/tools/testing/browser.js';
import { matchers } from '../../src/tools/testing/matchers.js';
import { endFile } from './per-file.js';

expect.extend(matchers);
afterAll(closeBrowser);
afterAll(endFile);
