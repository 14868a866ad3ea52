import { routes, type DeadLetterSummary, type Paging, type Reply } from '@guardianx/contracts';
import { Route, ValidQuery } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { DeadLettersService } from './dead-letters.service';

@Controller()
export class DeadLettersController {
  constructor(private readonly letters: DeadLettersService) {}

  @Route(routes.listDeadLetters)
  list(@ValidQuery() paging: Paging): Promise<Reply<typeof routes.listDeadLetters>> {
    return this.letters.list(paging);
  }

  @Route(routes.getDeadLetter)
  read(@Param('id') id: string): Promise<Reply<typeof routes.getDeadLetter>> {
    return this.letters.read(id);
  }

  @Route(routes.replayDeadLetter)
  replay(@Param('id') id: string): Promise<DeadLetterSummary> {
    return this.letters.replay(id);
  }
}
