import { expect, test } from 'vitest';
import { isPartitioned } from '../../../extension/capture/partition.ts';

test.each([
  ['https://chat.example.com', [], false],
  ['https://chat.example.com', ['https://mail.example.com:8443'], false],
  ['https://chat.example.com', ['https://example.org'], true],
  ['https://chat.example.com', ['https://example.org', 'https://chat.example.com'], true],
  ['https://chat.example.com', ['http://chat.example.com'], true],
  ['https://chat.example.com', ['null'], true],
  ['http://127.0.0.1:1', ['http://127.0.0.1:2'], false],
  ['http://127.0.0.1', ['http://127.1.0.1'], true],
])('%s inside %j is partitioned: %s', (origin, ancestors, expected) => {
  expect(isPartitioned(origin, ancestors)).toBe(expected);
});
