import { providerProblems, type ProviderProblem } from '@guardianx/contracts';
import { HttpException } from '@nestjs/common';
import type {
  Configuration,
  TokenEndpointResponse,
  TokenEndpointResponseHelpers,
} from 'openid-client';

/** A person, as a provider tells of them. */
export interface Person {
  /** Their id at the provider. */
  id: string;
  /** Only one that the provider has verified. */
  email: string | undefined;
  firstName: string;
  lastName: string;
}

export type Tokens = TokenEndpointResponse & TokenEndpointResponseHelpers;

export interface Provider {
  scope: string;
  /** OpenID Connect has an ID token, and so a nonce. */
  isOpenId: boolean;
  configuration: () => Promise<Configuration>;
  person: (configuration: Configuration, tokens: Tokens) => Promise<Person>;
}

export const timeoutSeconds = 10;

export class SignOnProblem extends HttpException {
  constructor(readonly code: ProviderProblem) {
    super(providerProblems[code], code === 'unreachable' ? 502 : 409);
  }
}
