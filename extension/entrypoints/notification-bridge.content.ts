import { defineContentScript } from 'wxt/utils/define-content-script';
import { installBridge } from '../capture/bridge/install.ts';

export default defineContentScript({
  matches: ['http://*/*', 'https://*/*'],
  allFrames: true,
  matchOriginAsFallback: true,
  runAt: 'document_start',
  noScriptStartedPostMessage: true,
  main: installBridge,
});
