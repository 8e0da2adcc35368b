"""A stand-in for the scholarly services on loopback, and for the rest of the web in memory."""

import json
import threading
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote_plus

import httpx

from multilo_ls.project.settings import SERVICE_NAMES

PUBLIC = "93.184.215.14"
_NOTHING = {
    "/crossref/works?": {"message": {"items": []}},
    "/openalex/works?": {"results": []},
    "/europe_pmc/search": {"resultList": {"result": []}},
    "/arxiv/": '<feed xmlns="http://www.w3.org/2005/Atom"/>',
    "/unpaywall/search": {"results": []},
}


@dataclass(frozen=True)
class Paper:
    """An invented work, as each service would describe it."""

    title: str
    doi: str
    author: str = "Lee"
    year: int = 2020
    abstract: str = ""
    pdf: str | None = None
    pmcid: str | None = None
    retracted: bool = False
    journal: str = "Journal of Invented Ponds"

    @property
    def crossref(self):
        return {
            "DOI": self.doi,
            "type": "journal-article",
            "title": [self.title],
            "author": [{"family": self.author, "given": "Ada"}],
            "container-title": [self.journal],
            "issued": {"date-parts": [[self.year]]},
            "abstract": f"<jats:title>Abstract</jats:title><jats:p>{self.abstract}</jats:p>",
            "updated-by": [{"type": "retraction"}] * self.retracted,
        }

    @property
    def openalex(self):
        words = self.abstract.split()
        return {
            "doi": f"https://doi.org/{self.doi}",
            "title": self.title,
            "publication_year": self.year,
            "authorships": [{"raw_author_name": f"Ada {self.author}"}],
            "abstract_inverted_index": {word: [at for at, one in enumerate(words) if one == word] for word in words},
            "best_oa_location": self.pdf and {"is_oa": True, "pdf_url": self.pdf},
        }

    @property
    def europe_pmc(self):
        authors = {"author": [{"lastName": self.author, "firstName": "Ada"}]}
        ids = {"doi": self.doi, "pmid": "123", "pmcid": self.pmcid}
        return {"title": f"{self.title}.", "authorList": authors, "pubYear": str(self.year), **ids}

    def entry(self, key, **fields):
        stated = {"author": f"{self.author}, Ada", "title": self.title, "year": self.year, "doi": self.doi} | fields
        return f"@article{{{key},\n" + "".join(f"  {name} = {{{v}}},\n" for name, v in stated.items() if v) + "}\n"


class Services:
    """Answers with the first rule whose words are all in the request, and otherwise has nothing."""

    def __init__(self):
        self.rules, self.requests, self.headers = [], [], []
        services = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                services.headers.append(self.headers)
                status, headers, body = services.reply_to(unquote_plus(self.path) + sent)
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

            do_POST = do_GET  # noqa: N815

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def addresses(self, *names):
        """The setting `services`, with only these switched on."""
        root = f"http://127.0.0.1:{self._server.server_port}"
        return {name: f"{root}/{name}" * (name in names) for name in SERVICE_NAMES}

    def answer(self, *words, body="", status=200, headers=None, times=None):
        self.rules.append([words, times, (status, headers or {}, _as_bytes(body))])

    def are_down(self, *words):
        self.rules.insert(0, [words, None, (503, {"Retry-After": 0}, b"")])

    def know(self, paper, full_text=""):
        self.answer(f"/crossref/works/{paper.doi}", body={"message": paper.crossref})
        self.answer(f"/openalex/works/doi:{paper.doi}", body=paper.openalex)
        if paper.pmcid:
            for query in (paper.doi, "EXT_ID:123 "):
                self.answer("/europe_pmc/search", query, body={"resultList": {"result": [paper.europe_pmc]}})
            front = f"<front><article-meta><article-title>{escape(paper.title)}</article-title></article-meta></front>"
            body = f"<body><sec><title>Results</title><p>{escape(full_text)}</p></sec></body>"
            self.answer(f"/{paper.pmcid}/fullTextXML", body=f"<article>{front}{body}</article>")

    def find(self, *papers):
        """Whatever is searched for."""
        self.answer("/crossref/works?", body={"message": {"items": [paper.crossref for paper in papers]}})
        self.answer("/openalex/works?", body={"results": [paper.openalex for paper in papers]})
        for paper in papers:
            self.know(paper)

    def reply_to(self, request):
        self.requests.append(request)
        for rule in self.rules:
            words, times, reply = rule
            if times != 0 and all(word in request for word in words):
                rule[1] = times and times - 1
                return reply
        empty = next((body for start, body in _NOTHING.items() if request.startswith(start)), None)
        return (200, {}, _as_bytes(empty)) if empty else (404, {}, b"Not found")


@dataclass
class Sites:
    """A resolver and a transport that open no socket."""

    pages: dict = field(default_factory=dict)
    addresses: dict = field(default_factory=dict)
    """By host, what each look-up in turn gives."""
    requests: list = field(default_factory=list)

    def serve(self, url, body=b"", status=200, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self.pages[url] = status, headers, body.encode() if isinstance(body, str) else body

    async def resolve(self, host):
        answers = self.addresses.get(host, [[PUBLIC]])
        return answers.pop(0) if len(answers) > 1 else answers[0]

    def transport(self):
        return httpx.MockTransport(self._handle)

    def _handle(self, request):
        self.requests.append(request)
        url = f"{request.url.scheme}://{request.headers['Host']}{request.url.raw_path.decode()}"
        status, headers, body = self.pages.get(url, (404, {}, b""))
        return httpx.Response(status, headers=headers, content=body)


def _as_bytes(body):
    return body if isinstance(body, bytes) else (body if isinstance(body, str) else json.dumps(body)).encode()
