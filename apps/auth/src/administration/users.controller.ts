import { routes, type Body, type ManagedUser, type Query, type Reply } from '@guardianx/contracts';
import { CurrentRequester, Route, ValidBody, ValidQuery, type SignedIn } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { done, type Done } from '../done';
import { UsersService } from './users.service';

@Controller()
export class UsersController {
  constructor(private readonly users: UsersService) {}

  @Route(routes.listUsers)
  list(
    @ValidQuery() query: Query<typeof routes.listUsers>,
  ): Promise<Reply<typeof routes.listUsers>> {
    return this.users.list(query);
  }

  @Route(routes.inviteUser)
  invite(
    @CurrentRequester() by: SignedIn,
    @ValidBody() body: Body<typeof routes.inviteUser>,
  ): Promise<Reply<typeof routes.inviteUser>> {
    return this.users.invite(by, body);
  }

  @Route(routes.setUserRole)
  setRole(
    @CurrentRequester() by: SignedIn,
    @Param('id') id: string,
    @ValidBody() { role }: Body<typeof routes.setUserRole>,
  ): Promise<ManagedUser> {
    return this.users.setRole(by, id, role);
  }

  @Route(routes.setUserMfa)
  requireFactor(
    @CurrentRequester() by: SignedIn,
    @Param('id') id: string,
    @ValidBody() { enabled }: Body<typeof routes.setUserMfa>,
  ): Promise<ManagedUser> {
    return this.users.requireFactor(by, id, enabled);
  }

  @Route(routes.confirmUser)
  confirm(@CurrentRequester() by: SignedIn, @Param('id') id: string): Promise<ManagedUser> {
    return this.users.confirm(by, id);
  }

  @Route(routes.removeUserFactors)
  removeFactors(@CurrentRequester() by: SignedIn, @Param('id') id: string): Promise<ManagedUser> {
    return this.users.removeFactors(by, id);
  }

  @Route(routes.deleteUser)
  delete(@CurrentRequester() by: SignedIn, @Param('id') id: string): Done {
    return done(this.users.delete(by, id));
  }

  @Route(routes.clearLockouts)
  clearLockouts(@CurrentRequester() by: SignedIn): Done {
    return done(this.users.clearLockouts(by));
  }
}
