import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { hookMedia } from '../sensing/page/media-hook.ts';

export default defineUnlistedScript({ globalName: false, main: hookMedia });
