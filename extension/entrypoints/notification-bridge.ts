import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { installBridge } from '../capture/bridge/install.ts';

export default defineUnlistedScript({ globalName: false, main: installBridge });
