import {
  routes,
  routeUrl,
  type ManagedUser,
  type Reply,
  type Role,
  type RouteInput,
  type RouteSpec,
} from '@guardianx/contracts';
import { note } from '../output/notes';
import { printRows, type Column } from '../output/print-rows';
import { jsonOf, refusalOf, unreachable } from '../target/failures';
import type { TargetOptions } from '../target/options';
import { findOwnTarget, type Target } from '../target/target';

const userColumns: Column<ManagedUser>[] = [
  { title: 'role', width: 7, text: (user) => user.role },
  { title: 'status', width: 11, text: (user) => user.status },
  {
    title: 'factors',
    width: 7,
    text: ({ factors }) => String(factors.filter(({ status }) => status === 'verified').length),
  },
  { title: 'email', text: (user) => user.email },
];

const printLink = (link: string | null) =>
  printRows([[{ link }]], [{ title: 'link', text: (row) => row.link ?? 'It was sent by mail.' }]);

/** It goes through the API like anyone else, so all that it does is checked and audited. */
export class Rescue {
  private constructor(private readonly target: Target) {}

  static async connect(options: TargetOptions): Promise<Rescue> {
    return new Rescue(await findOwnTarget(options));
  }

  list(): Promise<void> {
    return printRows(this.pagesOfUsers(), userColumns);
  }

  async invite(email: string, role: Role): Promise<void> {
    await printLink((await this.call(routes.inviteUser, { body: { email, role } })).link);
  }

  async resetPassword(email: string): Promise<void> {
    const params = await this.paramsFor(email);
    await printLink((await this.call(routes.sendPasswordReset, { params })).link);
  }

  async removeFactors(email: string): Promise<void> {
    const params = await this.paramsFor(email);
    await printRows([[await this.call(routes.removeUserFactors, { params })]], userColumns);
  }

  async setRole(email: string, role: Role): Promise<void> {
    const params = await this.paramsFor(email);
    await printRows(
      [[await this.call(routes.setUserRole, { params, body: { role } })]],
      userColumns,
    );
  }

  async unlock(): Promise<void> {
    await this.call(routes.clearLockouts);
    note('Everyone may try to sign in again.');
  }

  async clearIpRestrictions(): Promise<void> {
    await this.call(routes.clearIpRestrictions);
    note('Every address is let in.');
  }

  private async *pagesOfUsers(): AsyncGenerator<ManagedUser[]> {
    for (let page = 1, last = 1; page <= last; page++) {
      const { users, totalPages } = await this.call(routes.listUsers, {
        query: { page, pageSize: 1000 },
      });
      last = totalPages;
      yield users;
    }
  }

  private async paramsFor(given: string): Promise<{ id: string }> {
    const email = given.trim().toLowerCase();
    const { users } = await this.call(routes.listUsers, { query: { email } });
    const user = users.find((it) => it.email === email);
    if (!user)
      throw new Error(`No account has the address "${email}". Try "guardianx admin list".`);
    return { id: user.id };
  }

  private async call<R extends RouteSpec>(route: R, input: RouteInput<R> = {}): Promise<Reply<R>> {
    const { url, token } = this.target;
    const response = await fetch(url + routeUrl(route, input), {
      method: route.method,
      headers: {
        authorization: `Bearer ${await token()}`,
        ...(input.body !== undefined && { 'content-type': 'application/json' }),
      },
      body: JSON.stringify(input.body),
      redirect: 'manual',
    }).catch((cause: unknown) => {
      throw new Error(unreachable(url, cause), { cause });
    });
    const answer = jsonOf(await response.text());
    if (response.ok && route.response.safeParse(answer).success) return answer as Reply<R>;
    throw new Error(refusalOf(url, response, answer));
  }
}
