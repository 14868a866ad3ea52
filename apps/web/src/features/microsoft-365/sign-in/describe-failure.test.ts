import { describeFailure } from './describe-failure';

const origin = 'https://guardianx.larch.example';

it.each([
  ['empty_window_error', '', /^The login popup was blocked/, false],
  ['timed_out', '', /^Authentication was cancelled/, false],
  ['access_denied', 'AADSTS65004: User declined.', /^Authentication was cancelled/, false],
  ['post_request_failed', '', /^Network error during authentication/, false],
  ['invalid_request', 'AADSTS500113: No reply address.', `Please register ${origin} as`, true],
  ['invalid_request', 'AADSTS50011: It does not match.', `Please register ${origin} as`, true],
  ['invalid_request', 'AADSTS9002326: Cross-origin.', /Single-Page Application/, true],
  ['invalid_request', 'AADSS9002326', /Single-Page Application/, true],
  ['invalid_resource', 'AADSTS500111: Another fault.', /^Authentication failed/, false],
])('words %s %s', (errorCode, message, words, isRegistration) => {
  const described = describeFailure({ errorCode, message }, origin);
  expect(described.message).toMatch(words);
  expect(described.isRegistration).toBe(isRegistration);
});
