import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startSensor } from '../sensing/page/sensor.ts';

export default defineUnlistedScript({ globalName: false, main: startSensor });
