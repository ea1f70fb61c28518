import { render } from 'preact';
import { Popup } from '../../pages/popup/popup.tsx';

render(<Popup />, document.body);
