class Media:
    pass
