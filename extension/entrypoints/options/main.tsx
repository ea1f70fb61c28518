import { render } from 'preact';
import { Options } from '../../pages/shell/options.tsx';

render(<Options />, document.body);
