// With `WEBGL` set, for the tests that run in the browser.
import { afterEach, expect, inject } from 'vitest';
import { takeBreaches, useDriver } from './page.js';

useDriver(inject('driver')!);
afterEach(() => expect(takeBreaches(), 'limits that were passed').toEqual([]));
