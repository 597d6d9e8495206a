import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './ui/tokens.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { App } from './app/App';
import { startSession } from './core/session';

void startSession();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
