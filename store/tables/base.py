from sqlalchemy import BigInteger, Column, ForeignKey, MetaData

metadata = MetaData()


def owner(*, primary_key: bool = False) -> Column[int]:
    """Erasing a learner erases every row that has this column."""
    learner = ForeignKey("learners.id", ondelete="CASCADE")
    return Column("learner_id", BigInteger, learner, nullable=False, primary_key=primary_key)
