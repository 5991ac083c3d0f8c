import { afterAll, expect } from 'vitest';
import { closeBrowser } from '../../src/testing/browser.js';
import { matchers } from '../../src/testing/matchers.js';

expect.extend(matchers);
afterAll(closeBrowser);
