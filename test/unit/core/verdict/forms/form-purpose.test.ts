import { expect, test } from 'vitest';
import { parseHtmlText } from '../../../../../src/core/parsers/html/parse-html.ts';
import { evaluateForm } from '../../../../../src/core/verdict/forms/evaluate-form.ts';

const UNRESTRICTED_CONTEXT = { nofollow: false, isOnSite: () => true, findBlockingRule: () => null };
const SELECT_HTML = '<select name="year"><option>2023<option>2024</select>';
const createInput = (name, label) => `<label>${label} <input name="${name}"></label>`;

function evaluateFormMarkup(action, fields) {
  const { record } = parseHtmlText(`<form action="${action}">${fields}</form>`, 'https://a.test/', 'UTF-8');
  return evaluateForm(record.forms[0], UNRESTRICTED_CONTEXT);
}

test.each([
  ['/step', '<input name="id"><button>Log in</button>', 'its button says “Log in”'],
  ['/step', '<input name="q"><input type="submit" value="Notify me">', 'its button says “Notify me”'],
  ['/step', '<input name="id"><button>Entrar</button>', 'its button says “Entrar”'],
  ['/step', '<input name="id"><button>Jetzt anmelden</button>', 'its button says “Jetzt anmelden”'],
  ['/step', '<input name="id"><button type="button">Sign in</button>', 'a button says “Sign in”'],
  ['/step', `${createInput('s', 'Join our mailing list')}<button>Go</button>`, 'a label says “Join our mailing list”'],
  ['/step', '<input name="v" placeholder="Get the newsletter">', 'a label says “Get the newsletter”'],
  ['/step', '<input name="newsletter_input">', 'the name of a field says “newsletter_input”'],
  ['/users/sign_in', '<input name="id"><button>Continue</button>', 'its action says “sign_in”'],
  ['/wp-login.php', '<input name="log">', 'its action says “wp-login.php”'],
  ['/login/identify', createInput('id', 'Find your account'), 'its action says “login”'],
  ['/subscribe', `${SELECT_HTML}<button>OK</button>`, 'its action says “subscribe”'],
  ['/contact.php', '<textarea name="text"></textarea><button>Send</button>', 'its action says “contact.php”'],
  ['/', '<input type="hidden" name="route" value="account/login"><input name="id">', 'its action says “account/login”'],
  ['/step', '<input name="id"><button formaction="/signup">Next</button>', 'its action says “signup”'],
])('a form at %s with %s is not submitted', (action, fields, expectedExplanation) => {
  expect(evaluateFormMarkup(action, fields)).toEqual({
    reason: 'action-like',
    explanation: expect.stringContaining(expectedExplanation),
  });
});

test.each([
  ['/login', '<input name="q"><button>Go</button>'],
  ['/login', '<input type="search" name="term">'],
  ['/newsletter', `${createInput('term', 'Search past newsletters')}<button>Go</button>`],
  ['/newsletter', `${SELECT_HTML}<button>Show</button>`],
  ['/newsletter/search', '<input name="term">'],
  ['/archive', `${createInput('term', 'Newsletter title')}<button>Search</button>`],
  ['/archive', '<input name="term"><button>Search newsletters</button>'],
  ['/register', createInput('term', 'Find a company')],
  ['/contact-lenses', `${SELECT_HTML}<button>Show</button>`],
  ['/blog/how-to-fix-a-login-loop', SELECT_HTML],
  ['/tools', '<input name="term"><label><input type="checkbox" name="open">No login required</label>'],
  ['/jobs', '<input name="term"><button>Search</button><button type="button">Notify me</button>'],
  ['/list', '<select name="view"><option>login<option>other</select>'],
])('a search form at %s with %s is eligible', (action, fields) => {
  expect(evaluateFormMarkup(action, fields).reason).toBe('eligible');
});
