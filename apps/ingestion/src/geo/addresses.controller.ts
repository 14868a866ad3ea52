import { routes, type Reply } from '@guardianx/contracts';
import { Route } from '@guardianx/platform';
import { BadRequestException, Controller, Param } from '@nestjs/common';
import { isIP } from 'node:net';
import { Geography } from './geography';

@Controller()
export class AddressesController {
  constructor(private readonly geography: Geography) {}

  @Route(routes.locateAddress)
  locate(@Param('address') address: string): Reply<typeof routes.locateAddress> {
    if (isIP(address) === 0) throw new BadRequestException('That is not an IP address');
    return { place: this.geography.atlas.locate(address), credit: this.geography.credit };
  }
}
