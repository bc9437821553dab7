"""Reading a browser's request, and answering it as the work goes on."""

import asyncio
import json
import threading
import traceback
from collections.abc import AsyncIterator, Callable
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import StreamingResponse

from casino_sim.basics.errors import Argument, CasinoSimError, InputError
from casino_sim.execution import progress
from casino_sim.web.simulating import CalledOffError, Request

Message = dict[str, Any]
Send = Callable[[Message], None]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    changes: dict[str, str] = {}


Form = TypeVar("Form", bound=Body)


async def read(request: HttpRequest, form: type[Form]) -> Form:
    try:
        return form.model_validate_json(await request.body())
    except ClientDisconnect:
        raise HTTPException(400, "the request was cut short") from None
    except ValidationError as error:
        fault = error.errors()[0]
        raise HTTPException(
            400, f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".lstrip(": ")
        ) from None


def message_for(error: CasinoSimError) -> Message:
    """Word an error for the page. Faults in what was typed also go by their control's key."""
    faults = error.faults if isinstance(error, InputError) else []
    causes = {
        ".".join(fault.key): fault.message
        for fault in faults
        if fault.origin == Argument("changes")
    }
    text = error.worded({"deal": "The deal number", "changes": "The setting"})
    return {"error": text, "causes": causes or None}


def streamed(work: Callable[[Send], Message]) -> StreamingResponse:
    """Answer with a line of JSON for each message.

    The work runs in a thread, and stops if the browser hangs up.
    """
    loop = asyncio.get_running_loop()
    lines = asyncio.Queue[str | None]()

    def send(message: Message) -> None:
        loop.call_soon_threadsafe(lines.put_nowait, json.dumps(message, allow_nan=False) + "\n")

    request = Request(on_compiling=lambda: send({"compiling": True}))

    def do_work() -> None:
        try:
            with progress.reporting_to(request):
                send(work(send))
        except CalledOffError:
            pass
        except CasinoSimError as error:
            send(message_for(error))
        except Exception as error:  # The page must hear of it, or it would wait for ever.
            traceback.print_exc()
            send({"error": f"casino-sim failed with {error!r}; its terminal has the details"})
        finally:
            loop.call_soon_threadsafe(lines.put_nowait, None)

    async def each_line() -> AsyncIterator[str]:
        threading.Thread(target=do_work, daemon=True).start()
        try:
            while line := await lines.get():
                yield line
        finally:
            request.call_off()

    return StreamingResponse(each_line(), media_type="application/x-ndjson")
