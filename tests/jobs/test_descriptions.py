"""What holds for every job, because it is described once."""

import inspect
import os
import subprocess
import sys

import click
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_tools.jobs import JOBS as CORPUS_JOBS
from srstylo import SrstyloError
from srstylo.cli.job_commands import JobCommand
from srstylo.jobs import Flag, Job, Number, Numbers, Switch, TextJob, jobs

JOBS = [*(jobs[name] for name in jobs.built_in), *CORPUS_JOBS]
every_job = pytest.mark.parametrize("job", JOBS, ids=lambda job: job.name)


@every_job
def test_the_function_takes_every_option_and_the_library_has_its_default(job):
    parameters = inspect.signature(job.function_for({})).parameters
    takes_any = any(one.kind is one.VAR_KEYWORD for one in parameters.values())
    streams = {"source", "output"} if isinstance(job, TextJob) else set()
    for field in job.fields:
        if field.is_passed and not field.positional and field.name not in streams:
            assert field.name in parameters or takes_any
        assert not field.default_at or job.default(field) is not None


@every_job
def test_every_option_has_help(job):
    command = JobCommand(job)
    context = click.Context(command)
    options = [one for one in command.get_params(context) if isinstance(one, click.Option)]
    assert all(one.get_help_record(context)[1].partition("[default")[0] for one in options)


def values_of(field):
    if isinstance(field, Flag):
        return st.booleans() if field.negatable else st.just(field.ticked)
    if isinstance(field, Numbers):
        return st.lists(st.integers(0, 99), min_size=1, max_size=3)
    if isinstance(field, Number):
        return st.integers(-9, 99) if field.whole else st.floats(0, 1)
    # On Windows no file has a * in its name, and the command expands it.
    word = st.text("ač-=" if os.name == "nt" else "ač-=*", min_size=1, max_size=3)
    word = st.sampled_from(list(field.offered)) if isinstance(field, Switch) else word
    several = st.lists(word, min_size=1 + field.bare_if_one, max_size=3)
    return several if field.repeated else word


@every_job
@settings(max_examples=10)
@given(data=st.data())
def test_the_line_that_repeats_a_run_gives_the_job_the_same_values(job, data):
    fields = job.all_fields.values()
    needed = {one.name: values_of(one) for one in fields if one.required or one.positional}
    others = {one.name: values_of(one) for one in fields if one.name not in needed}
    values = data.draw(st.fixed_dictionaries(needed, optional=others))
    command = JobCommand(job)
    words = job.words(values)[1 + len((job.command or job.name).split()) :]
    assert command.values(command.make_context(job.name, words)) == values


def test_help_shows_the_default_that_the_function_has():
    job = Job(name="count", function=lambda top=17: None, fields=[Number("top", "How many")])
    command = JobCommand(job)
    assert "How many.  [default: 17]" in command.get_help(click.Context(command))


def test_an_option_is_named_as_its_own_command_spells_it():
    assert jobs["syllabify"].spelling("source", "a.txt") == "--input a.txt"
    assert jobs["evaluate"].spelling("test") == "TEST"
    assert jobs["explore"].spelling("fold", "False") == "--no-fold"
    assert jobs["explore"].spelling("open_set", "True") == "--open-set"


def test_an_option_is_refused_only_beside_the_value_that_would_ignore_it():
    jobs["transliterate"].refuse_ignored({"to": "cyrillic", "exceptions": "own.txt"})
    with pytest.raises(SrstyloError, match="no effect"):
        jobs["transliterate"].refuse_ignored({"to": "latin", "exceptions": "own.txt"})


@pytest.mark.parametrize(
    "option", ["learnt:gold={}", "mine={}:divide", "{}:divide", "udpipe:{}", "naive,{}"]
)
def test_a_file_that_is_named_within_an_option_is_an_input(option, tmp_path):
    (file := tmp_path / "mine.txt").touch()
    assert str(file) in jobs["sweep"].inputs({"known": "known", "strategy": [option.format(file)]})


@pytest.mark.parametrize("words", [["--help"], ["corpus", "--help"]])
def test_the_list_of_commands_loads_nothing_heavy(words):
    command = [sys.executable, "-X", "importtime", "-m", "srstylo", *words]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert loaded & {"click", "numpy", "flask", "lxml"} == {"click"}
