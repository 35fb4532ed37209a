import { type ComponentChild, options, render, type VNode } from 'preact';
import { escapeForDisplay } from '../../../core/text/control-characters.ts';

// Sanitize every text node and tooltip in this hook, because any component may render untrusted text from a site.
const previousVnodeHook = options.vnode?.bind(options);
options.vnode = (vnode: VNode) => {
  const node = vnode as { type: unknown; props: string | { title?: unknown; autocomplete?: string } };
  if (typeof node.props === 'string') node.props = escapeForDisplay(node.props);
  else if (typeof node.type === 'string' && typeof node.props.title === 'string') {
    node.props.title = escapeForDisplay(node.props.title);
  }
  // Disable autocomplete, or the browser writes the input value, which may be a URL with a password, to its session and
  // autofill files.
  if (typeof node.props !== 'string' && (node.type === 'input' || node.type === 'textarea'))
    node.props.autocomplete = 'off';
  previousVnodeHook?.(vnode);
};

export const renderPage = (content: ComponentChild): void => render(content, document.body);
