import { routes } from './routes';
import { describeProblems } from './validation';

const problemsOf = (route, body) => describeProblems(route.body.safeParse(body).error);
const long = 'x'.repeat(2001);

it.each([
  ['signUp', 'firstName', 100],
  ['signUp', 'password', 1024],
  ['login', 'password', 1024],
  ['verifyFactor', 'code', 100],
  ['createApiKey', 'name', 100],
  ['createRule', 'name', 200],
])('says that %s has a %s that is too long, and not that it is missing', (route, field, most) => {
  expect(problemsOf(routes[route], { [field]: long })).toContain(
    `${field}: Use at most ${most} characters.`,
  );
});

it('joins sentences as sentences', () => {
  expect(problemsOf(routes.login, {})).toBe(
    'Please enter a valid email address. Please enter your password.',
  );
});

it("binds no key to GuardianX's own source, which no sender may take", () => {
  expect(problemsOf(routes.createApiKey, { name: 'edge', source: 'guardianx' })).toBe(
    "source: That name is kept for GuardianX's own events",
  );
});
