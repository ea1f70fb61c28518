import { render } from 'preact';
import { App } from './app.tsx';
import { catchInstallPrompt } from './install.tsx';
import { supportsPush } from './platform.ts';
import { startRouting } from './route.ts';
import { startState } from './state.ts';

startRouting();
catchInstallPrompt();
if (supportsPush()) startState();
render(<App />, document.body);
