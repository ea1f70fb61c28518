import { defineContentScript } from 'wxt/utils/define-content-script';
import { installHook } from '../capture/hook/install.ts';

export default defineContentScript({
  matches: ['http://*/*', 'https://*/*'],
  allFrames: true,
  matchOriginAsFallback: true,
  runAt: 'document_start',
  world: 'MAIN',
  globalName: false,
  main: installHook,
});
